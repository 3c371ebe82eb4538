"""The signatures of the scope functions, and of collections, sequences and flows."""

from symscout.languages.standard_calls import Role, calls

STANDARD_CALLS = {
    **calls("let use", Role.RECEIVER, gives=Role.RESULT),
    **calls("also takeIf takeUnless", Role.RECEIVER, gives=Role.RECEIVER),
    **calls("apply", this=Role.RECEIVER, gives=Role.RECEIVER),
    **calls("run", this=Role.RECEIVER, gives=Role.RESULT),
    **calls("runCatching", this=Role.RECEIVER),
    **calls("with", this=Role.FIRST_ARGUMENT, gives=Role.RESULT),
    **calls("lazy runBlocking synchronized withContext", gives=Role.RESULT),
    **calls("checkNotNull requireNotNull", gives=Role.FIRST_ARGUMENT),
    **calls("forEach", Role.ENTRY, Role.ELEMENT),
    **calls(
        "all any associate associateBy associateWith collect collectLatest count groupBy "
        "indexOfFirst indexOfLast joinTo joinToString mapKeys mapTo mapValues maxOf maxOfOrNull "
        "minOf minOfOrNull none partition removeAll removeIf retainAll sortBy sumOf",
        Role.ENTRY,
    ),
    **calls(
        "distinctBy dropWhile filter filterNot onEach sortedBy sortedByDescending takeWhile",
        Role.ENTRY,
        gives=Role.RECEIVER,
    ),
    **calls(
        "find findLast first firstOrNull last lastOrNull maxBy maxByOrNull minBy minByOrNull "
        "single singleOrNull",
        Role.ENTRY,
        gives=Role.ELEMENT,
    ),
    **calls("map mapNotNull", Role.ENTRY, gives=Role.RESULTS),
    **calls("flatMap firstNotNullOf firstNotNullOfOrNull", Role.ENTRY, gives=Role.RESULT),
    **calls("forEachIndexed", Role.NONE, Role.ELEMENT),
    **calls("filterIndexed", Role.NONE, Role.ELEMENT, gives=Role.RECEIVER),
    **calls("mapIndexed mapIndexedNotNull", Role.NONE, Role.ELEMENT, gives=Role.RESULTS),
    **calls("fold", Role.FIRST_ARGUMENT, Role.ELEMENT, gives=Role.FIRST_ARGUMENT),
    **calls("reduce", Role.ELEMENT, Role.ELEMENT, gives=Role.ELEMENT),
    **calls("filterValues", Role.ELEMENT, gives=Role.RECEIVER),
    **calls(
        "elementAt getOrElse getOrNull getOrPut getOrThrow random removeAt removeFirst removeLast",
        gives=Role.ELEMENT,
    ),
    **calls(
        "asIterable asReversed asSequence distinct drop dropLast filterNotNull minus orEmpty plus "
        "reversed sortedWith takeLast toMutableSet toSet toTypedArray",
        gives=Role.RECEIVER,
    ),
    **calls(
        "arrayListOf emptyList filterIsInstance flowOf listOf listOfNotNull mutableListOf "
        "mutableSetOf sequenceOf setOf",
        gives=Role.ARGUMENTS,
    ),
    **calls("asList toList toMutableList", gives=Role.ELEMENTS),
    **calls("invoke", gives=Role.RETURNED),
}
