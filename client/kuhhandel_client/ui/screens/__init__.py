"""A screen to each page of `play`. It lays the page's view out, and hands it keys and clicks."""
