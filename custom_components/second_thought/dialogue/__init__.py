"""One turn of a conversation, from the words heard to the words said."""
