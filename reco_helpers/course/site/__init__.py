"""The course as a static site. Start reading at build.py."""
