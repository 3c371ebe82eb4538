(package (full_ident) @package)
(import path: (string) @module) @import.only

(message_or_enum_type) @reference.type
(extend (full_ident) @reference.type)

(rpc "returns" (message_or_enum_type) @returns)
[
  (field (type) @type . (identifier) @name)
  (oneof_field (type) @type . (identifier) @name)
] @binding.variable
