(message (message_name) @name (message_body) @body) @definition.struct
(enum (enum_name) @name (enum_body) @body) @definition.enum
(enum_field . (identifier) @name) @definition.variant
(service (service_name) @name "{" @body) @definition.interface
(rpc (rpc_name) @name "{"? @body) @definition.method

; A field of a `oneof` belongs to the message, as it does in generated code.
[
  (field (type) . (identifier) @name)
  (map_field (type) . (identifier) @name)
  (oneof_field (type) . (identifier) @name)
] @definition.field
(extend (message_body) @scope)

(comment) @comment
