package bucket

// OpenS3 lets a test choose how long a request may stall.
var OpenS3 = openS3
