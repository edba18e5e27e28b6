"""The index for programs and for other sites: the JSON API, CSV files, feeds and badges."""
