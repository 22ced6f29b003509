"""The page of one character, and its actions such as archiving and handing over."""
