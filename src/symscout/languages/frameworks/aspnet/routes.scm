; Controllers
(class_declaration
  (attribute_list (attribute name: (_) @_name) @route.controller)
  (#match? @_name "(^|\\.)(Route|RoutePrefix|ApiController|Controller)(Attribute)?$")
  (#set! marks))
(class_declaration
  (base_list (_) @route.controller)
  (#match? @route.controller "^([\\w.]+\\.)?(Api)?Controller(Base)?$")
  (#set! marks))
(method_declaration
  (attribute_list (attribute name: (_) @method) @route.action)
  (#match? @method "(^|\\.)Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$"))
(method_declaration
  (attribute_list (attribute name: (_) @_name) @route.action)
  (#match? @_name "(^|\\.)Route(Attribute)?$"))
(method_declaration
  (attribute_list (attribute name: (_) @_name (attribute_argument_list) @method) @route.action)
  (#eq? @_name "AcceptVerbs"))
(method_declaration
  (attribute_list (attribute name: (_) @route.action))
  (#eq? @route.action "NonAction")
  (#set! excluded))
(method_declaration (modifier) @route.action (#eq? @route.action "static") (#set! excluded))
(method_declaration
  (modifier) @_modifier name: (_) @route.action
  (#eq? @_modifier "public")
  (#not-match? @route.action "^(On(Action|Result)Execut\\w+|Dispose|ToString|Equals|GetHashCode)$")
  (#set! undeclared))
(attribute
  name: (_) @_name (attribute_argument_list . (attribute_argument !name (_) @path))
  (#not-eq? @_name "AcceptVerbs")) @route.detail
(attribute
  (attribute_argument_list (attribute_argument name: (_) @_key (_) @path .))
  (#any-of? @_key "template" "Route")) @route.detail
(attribute name: (_) @_name (_ . (_) @value) (#eq? @_name "Area") (#set! token "area")) @route.token
(attribute name: (_) @_name (_ . (_) @value) (#eq? @_name "ActionName") (#set! token "action")) @route.token

; Conventional routes
(invocation_expression
  function: (member_access_expression name: (_) @_name)
  (#any-of? @_name "MapDefaultControllerRoute" "UseMvcWithDefaultRoute")
  (#set! effect "pattern") (#set! path "{controller}/{action}/{id?}")) @route.convention
(invocation_expression
  function: (member_access_expression name: (_) @_name)
  arguments: (argument_list . (_) . (argument (_) @path .))
  (#any-of? @_name "MapControllerRoute" "MapRoute")
  (#set! effect "pattern")) @route.convention
(invocation_expression
  function: (member_access_expression name: (_) @_name)
  arguments: (argument_list . (_) . (argument (_) @value .) . (argument (_) @path .))
  (#eq? @_name "MapAreaControllerRoute")
  (#set! effect "pattern") (#set! token "area")) @route.convention
(object_creation_expression
  type: (_) @_type arguments: (argument_list . (_) @path)
  (#eq? @_type "RouteTokenTransformerConvention")
  (#set! effect "rewrite")) @route.convention

; Minimal APIs
(invocation_expression
  function: (_) @_name
  (#match? @_name "^(WebApplication\\.Create|(\\w*[bB]uilder|WebApplication\\.CreateBuilder\\(\\w*\\))\\s*\\.Build)$")) @route.router
(parameter type: (_) @_type name: (_) @name @route.router (#eq? @_type "WebApplication"))
(parameter
  type: (_) @_type name: (_) @name @route.router
  (#any-of? @_type "IEndpointRouteBuilder" "RouteGroupBuilder")
  (#set! role "part"))
(invocation_expression
  function: (member_access_expression name: (_) @_name)
  arguments: (argument_list (argument (lambda_expression
    parameters: [(implicit_parameter) @name @route.router (parameter_list (parameter name: (_) @name @route.router))])))
  (#eq? @_name "UseEndpoints"))
(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (_) @_name)
  arguments: (argument_list . (argument (_) @path .))
  (#eq? @_name "MapGroup")
  (#set! role "part")) @route.group

(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (_) @method)
  arguments: (argument_list (argument (_) @path .) (argument (_) @handler .))
  (#any-of? @method "MapGet" "MapPost" "MapPut" "MapPatch" "MapDelete")
  (#set! assumed)) @route.endpoint
(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (_) @_name)
  arguments: (argument_list . (argument (_) @path .) . (_) @method . (argument (_) @handler .) .)
  (#eq? @_name "MapMethods")
  (#set! assumed)) @route.endpoint
(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (_) @_name)
  arguments: (argument_list . (argument (_) @path .) . (argument (_) @handler .) .)
  (#eq? @_name "Map")) @route.endpoint
(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (_) @handler)
  arguments: (argument_list . (argument (_) @path .))
  (#eq? @handler "MapHealthChecks")) @route.endpoint
(invocation_expression
  function: (member_access_expression
    expression: (_) @receiver name: (generic_name (identifier) @_name (type_argument_list (_) @handler)))
  arguments: (argument_list . (argument (_) @path .))
  (#eq? @_name "MapHub")) @route.socket
(invocation_expression
  function: (member_access_expression
    expression: (_) @receiver name: (generic_name (identifier) @_name (type_argument_list (_) @handler)))
  (#eq? @_name "UseMiddleware")) @route.middleware
