"""What is suggested to players and programs. Nothing here decides whether an answer is legal."""
