"""The server behind `wartable play`: HTTP, live updates, the store and the computer's seat."""
