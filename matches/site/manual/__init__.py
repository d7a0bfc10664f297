"""The Markdown of docs/, as pages of the site."""
