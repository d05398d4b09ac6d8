"""Windows of files on a web server that answers late. `checks/remote-files` uses the same files and server."""
