(call receiver: (_) @_routes block: (_) @body (#match? @_routes "routes$")) @route.router
; A file that `draw` reads has no block around its routes.
((program) @body @route.router (#set! role "tentative"))
(call !receiver method: (_) @_name arguments: (_ . (_) @child .) (#eq? @_name "draw")) @route.mount
(call !receiver method: (_) @_name arguments: (_ . (_) @name @route.module .) (#eq? @_name "draw") (#set! file "routes/"))
(call !receiver method: (_) @_name arguments: (_ . (_) @controller) block: (_) @body (#eq? @_name "controller")) @route.group
(call !receiver method: (_) @shallow block: (_) @body (#eq? @shallow "shallow")) @route.group
(call !receiver method: (_) @_name arguments: (_ . [(string) (simple_symbol) (constant) (scope_resolution) (binary)]? @path) block: (_) @body (#eq? @_name "scope")) @route.group
(call !receiver method: (_) @_name block: (_) @body (#eq? @_name "member") (#set! on "member")) @route.group
(call !receiver method: (_) @_name block: (_) @body (#eq? @_name "collection") (#set! on "collection")) @route.group
; What a concern holds is served only where the concern is used.
(call !receiver method: (_) @_name arguments: (_ . (_) @name) block: (_) @body (#eq? @_name "concern") (#set! role "part")) @route.router
(call
  !receiver method: (_) @_name
  arguments: (_ [(simple_symbol) @child @route.mount (array (_) @child @route.mount)])
  (#eq? @_name "concerns"))
((call
  arguments: (_ (pair key: (_) @_key value: [(simple_symbol) @child @route.mount (array (_) @child @route.mount) (symbol_array (_) @child @route.mount)]))) @receiver
  (#any-of? @_key "concerns" ":concerns"))

(call !receiver method: (_) @_name arguments: (_) @names block: (_)? @body (#eq? @_name "resources") (#set! each)) @route.resource
(call !receiver method: (_) @_name arguments: (_) @names block: (_)? @body (#eq? @_name "resource") (#set! each) (#set! singular) (#set! except "index")) @route.resource

(call
  !receiver method: (_) @method
  arguments: (_ . [(string) (simple_symbol)] @path (pair value: (simple_symbol) @_on))
  (#any-of? @method "get" "post" "put" "patch" "delete" "match")
  (#eq? @_on ":member")
  (#set! on "member") (#set! action)) @route.endpoint
(call
  !receiver method: (_) @method
  arguments: (_ . [(string) (simple_symbol)] @path (pair value: (simple_symbol) @_on))
  (#any-of? @method "get" "post" "put" "patch" "delete" "match")
  (#eq? @_on ":collection")
  (#set! on "collection") (#set! action)) @route.endpoint
(call
  !receiver method: (_) @method
  arguments: (_ . [(string) @path (simple_symbol) @path (constant) @path (scope_resolution) @path (binary) @path (element_reference) @path
    (pair key: [(string) (constant) (scope_resolution) (binary)] @path value: (_) @handler)])
  (#any-of? @method "get" "post" "put" "patch" "delete" "options")
  (#set! action)) @route.endpoint
(call
  !receiver method: (_) @_name
  arguments: (_ . [(string) @path (simple_symbol) @path (constant) @path (scope_resolution) @path (pair key: (string) @path value: (_) @handler)])
  (#eq? @_name "match")
  (#set! action)) @route.endpoint
(call
  !receiver method: (_) @_name arguments: (_ . (string)? @handler)
  (#eq? @_name "root")
  (#set! method "GET") (#set! action)) @route.endpoint
(call
  !receiver method: (_) @_name
  arguments: (_ . [(pair key: (_) @handler value: (_) @path) (constant) @handler (scope_resolution) @handler (call) @handler])
  (#eq? @_name "mount")) @route.endpoint

(call arguments: (_ (pair key: (_) @_key value: (_) @handler)) (#any-of? @_key "to" ":to" "action" ":action")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @method)) (#any-of? @_key "via" ":via")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @path)) (#any-of? @_key "path" ":path" "at" ":at")) @route.detail
(call
  method: (_) @_name arguments: (_ (pair key: (_) @_key value: (_) @path))
  (#eq? @_name "namespace") (#any-of? @_key "path" ":path")
  (#set! replaces)) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @key)) (#any-of? @_key "param" ":param")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @shallow)) (#any-of? @_key "shallow" ":shallow")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @only)) (#any-of? @_key "only" ":only")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @except)) (#any-of? @_key "except" ":except")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @module)) (#any-of? @_key "module" ":module") (#set! replaces)) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @controller)) (#any-of? @_key "controller" ":controller")) @route.detail
