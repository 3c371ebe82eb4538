; A list is a router, and so is the module, for `urlpatterns`.
(assignment left: (identifier) @_name right: (list) @body @route.router (#not-eq? @_name "urlpatterns"))
(call
  function: (identifier) @_name
  arguments: (argument_list . [(list) (tuple . (list))] @body)
  (#eq? @_name "include")
  (#set! standing "tentative")) @route.router
(module) @body @route.router

(call
  function: (identifier) @_name
  arguments: (argument_list . (_) @path . (call function: (identifier) @_include) @child)
  (#any-of? @_name "path" "re_path" "url")
  (#eq? @_include "include")
  (#set! regex)) @route.mount
(call
  function: (identifier) @_name
  arguments: (argument_list . (_) @path . (call function: (attribute attribute: (_) @_view)) @handler)
  (#any-of? @_name "path" "re_path")
  (#eq? @_view "as_asgi")
  (#set! regex)) @route.socket
(call
  function: (identifier) @_name
  arguments: (argument_list . (_) @path . (_) @handler)
  (#any-of? @_name "path" "re_path" "url")
  (#set! regex)) @route.endpoint

(call
  function: (identifier) @_name
  arguments: (argument_list . [(string) @name (tuple . (string) @name)])
  (#eq? @_name "include")
  (#set! dotted)) @route.module
(call
  function: (identifier) @_name
  arguments: (argument_list . [(identifier) @value (attribute) @value (tuple . (identifier) @value)])
  (#eq? @_name "include")) @route.same
