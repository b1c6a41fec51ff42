"""What host and client both need from the machine: its folders and its addresses."""
