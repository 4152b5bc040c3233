"""The files of the app, and the server that answers its questions on this machine."""
