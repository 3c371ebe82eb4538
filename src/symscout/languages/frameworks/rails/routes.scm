(call receiver: (_) @_routes block: (_) @body (#match? @_routes "routes$")) @route.router
(call !receiver method: (_) @_name arguments: (_ . [(string) (simple_symbol)]? @path) block: (_) @body (#eq? @_name "scope")) @route.group
(call !receiver method: (_) @_name block: (_) @body (#eq? @_name "member") (#set! on "member")) @route.group
(call !receiver method: (_) @_name block: (_) @body (#eq? @_name "collection") (#set! on "collection")) @route.group
; What a concern holds is served only where the concern is used.
(call !receiver method: (_) @_name block: (_) @body (#eq? @_name "concern") (#set! standing "part")) @route.router

(call !receiver method: (_) @_name arguments: (_ . (_) @path) block: (_)? @body (#eq? @_name "resources")) @route.resource
(call !receiver method: (_) @_name arguments: (_ . (_) @path) block: (_)? @body (#eq? @_name "resource") (#set! singular)) @route.resource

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
  arguments: (_ . [(string) @path (simple_symbol) @path (pair key: (string) @path value: (_) @handler)])
  (#any-of? @method "get" "post" "put" "patch" "delete" "options")
  (#set! action)) @route.endpoint
(call
  !receiver method: (_) @_name
  arguments: (_ . [(string) @path (pair key: (string) @path value: (_) @handler)])
  (#eq? @_name "match")
  (#set! action)) @route.endpoint
(call
  !receiver method: (_) @_name arguments: (_ . (string)? @handler)
  (#eq? @_name "root")
  (#set! method "GET") (#set! action)) @route.endpoint

(call arguments: (_ (pair key: (_) @_key value: (_) @handler)) (#any-of? @_key "to" ":to" "action")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @method)) (#any-of? @_key "via" ":via")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @path)) (#any-of? @_key "path" ":path")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @only)) (#any-of? @_key "only" ":only")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @except)) (#any-of? @_key "except" ":except")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @module)) (#any-of? @_key "module" ":module")) @route.detail
(call arguments: (_ (pair key: (_) @_key value: (_) @controller)) (#any-of? @_key "controller" ":controller")) @route.detail
