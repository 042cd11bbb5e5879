"""The printed parts, each modelled where it stands in the finished tower."""
