"""The signatures of the JDK's collections, optionals, streams and functional interfaces."""

from symscout.languages.standard_calls import FunctionType, Role, calls, function_types

STANDARD_CALLS = {
    **calls(
        "allMatch anyMatch noneMatch removeIf ifPresent ifPresentOrElse forEachOrdered "
        "forEachRemaining mapToInt mapToLong mapToDouble thenAccept whenComplete",
        Role.ELEMENT,
    ),
    **calls("forEach replaceAll computeIfPresent compute", Role.KEY, Role.ELEMENT),
    **calls("computeIfAbsent", Role.KEY, gives=Role.ELEMENT),
    **calls("filter takeWhile dropWhile", Role.ELEMENT, gives=Role.RECEIVER),
    **calls("peek", Role.ELEMENT),
    **calls("sort sorted min max", Role.ELEMENT, Role.ELEMENT, gives=Role.RECEIVER),
    **calls("map thenApply", Role.ELEMENT, gives=Role.RESULTS),
    **calls("flatMap thenCompose", Role.ELEMENT, gives=Role.RESULT),
    **calls("distinct findAny findFirst limit parallel parallelStream", gives=Role.RECEIVER),
    **calls("getOrDefault orElse orElseGet orElseThrow", gives=Role.ELEMENT),
    **calls("apply", gives=Role.RETURNED),
    **calls("Arrays.stream Objects.requireNonNull requireNonNull", gives=Role.FIRST_ARGUMENT),
    **calls("List.of Set.of Stream.of Optional.of Optional.ofNullable", gives=Role.ARGUMENTS),
}
FUNCTION_TYPES = {
    **function_types(
        "BiConsumer BiPredicate Consumer Predicate ToDoubleFunction ToIntFunction ToLongFunction "
        "UnaryOperator",
        FunctionType.PARAMETERS,
    ),
    **function_types("BiFunction Callable Function Supplier", FunctionType.PARAMETERS_AND_RESULT),
    **function_types("BinaryOperator Comparator", FunctionType.BOTH_PARAMETERS),
}
