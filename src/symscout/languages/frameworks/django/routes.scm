; A list is a router, and so is the module, for `urlpatterns`.
(assignment left: (identifier) @_name right: (list) @body @route.router (#not-eq? @_name "urlpatterns"))
(call
  function: (identifier) @_name
  arguments: (argument_list . [(list) (tuple . (list))] @body)
  (#eq? @_name "include")
  (#set! role "tentative")) @route.router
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
  arguments: (argument_list . (_) @path . (attribute attribute: (_) @_urls) @handler)
  (#any-of? @_name "path" "re_path" "url")
  (#eq? @_urls "urls")
  (#set! regex) (#set! mounts)) @route.endpoint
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
  arguments: (argument_list . [(identifier) @value (attribute) @value (tuple . [(identifier) (attribute)] @value)])
  (#eq? @_name "include")) @route.same

; Django REST framework
(call function: (_) @_name (#match? @_name "(^|\\.)(Default|Simple)Router$") (#set! role "part")) @route.router
(attribute object: (_) @value attribute: (_) @_name (#eq? @_name "urls")) @route.same
([(assignment left: (_) @_name right: [(attribute) @child (binary_operator (attribute) @child) (list (list_splat (attribute) @child))])
  (augmented_assignment left: (_) @_name right: (attribute) @child)] @route.mount
  (#eq? @_name "urlpatterns")
  (#set! each))
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path . [(identifier) (attribute)] @child)
  (#eq? @_name "register")
  (#set! controller)) @route.mount

((decorator (call function: (_) @_name arguments: (_ (keyword_argument) @_detail)) @route.action)
  (#match? @_name "(^|\\.)action$") (#match? @_detail "^detail *= *True")
  (#set! method "GET") (#set! path "<[lookup]>/[action]/"))
((decorator (call function: (_) @_name arguments: (_ (keyword_argument) @_detail)) @route.action)
  (#match? @_name "(^|\\.)action$") (#match? @_detail "^detail *= *False")
  (#set! method "GET") (#set! path "[action]/"))
(decorator (call
  arguments: (_ (keyword_argument name: (_) @_key value: (_) @value)) @route.token
  (#eq? @_key "url_path")
  (#set! token "action")))
(class_definition
  name: (_) @route.token
  body: (_ [(assignment left: (_) @_key right: (_) @value) (expression_statement (assignment left: (_) @_key right: (_) @value))])
  (#any-of? @_key "lookup_field" "lookup_url_kwarg")
  (#set! token "lookup"))

; A viewset has an action if it defines the method, or has it from one of the framework's classes.
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^list$|(^|\\.)((ReadOnly)?ModelViewSet|ListModelMixin)$")
  (#set! name "list") (#set! method "GET") (#set! path "/"))
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^create$|(^|\\.)(ModelViewSet|CreateModelMixin)$")
  (#set! name "create") (#set! method "POST") (#set! path "/"))
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^retrieve$|(^|\\.)((ReadOnly)?ModelViewSet|RetrieveModelMixin)$")
  (#set! name "retrieve") (#set! method "GET") (#set! path "<[lookup]>/"))
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^update$|(^|\\.)(ModelViewSet|UpdateModelMixin)$")
  (#set! name "update") (#set! method "PUT") (#set! path "<[lookup]>/"))
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^partial_update$|(^|\\.)(ModelViewSet|UpdateModelMixin)$")
  (#set! name "partial_update") (#set! method "PATCH") (#set! path "<[lookup]>/"))
([(function_definition name: (_) @route.action) (class_definition superclasses: (_ (_) @route.action))]
  (#match? @route.action "^destroy$|(^|\\.)(ModelViewSet|DestroyModelMixin)$")
  (#set! name "destroy") (#set! method "DELETE") (#set! path "<[lookup]>/"))
