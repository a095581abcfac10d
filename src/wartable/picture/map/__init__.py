"""What is printed on hex sheets and the charts beside them. Nothing here changes in play."""
