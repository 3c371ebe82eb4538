"""From a parse and its query's matches to blocks, definitions, scopes and bindings."""
