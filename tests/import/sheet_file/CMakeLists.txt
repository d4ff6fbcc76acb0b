# Filled in by the commit that adds this reader.
