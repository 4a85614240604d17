"""HTTP and logins. Only a fetch imports `http` and `credentials`, which bring the HTTP library with them."""
