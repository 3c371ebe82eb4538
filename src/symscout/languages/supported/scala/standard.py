"""The signatures that collections, `Option`, `Try` and `Future` share."""

from symscout.languages.standard_calls import Role, calls

STANDARD_CALLS = {
    **calls("count exists forall foreach groupBy indexWhere partition span", Role.ENTRY),
    **calls(
        "distinctBy dropWhile filter filterNot find sortBy takeWhile tapEach withFilter",
        Role.ENTRY,
        gives=Role.RECEIVER,
    ),
    **calls("maxBy minBy", Role.ENTRY, gives=Role.ELEMENT),
    **calls("map", Role.ENTRY, gives=Role.RESULTS),
    **calls("flatMap", Role.ENTRY, gives=Role.RESULT),
    **calls("reduce reduceLeft", Role.ELEMENT, Role.ELEMENT, gives=Role.ELEMENT),
    **calls("sortWith", Role.ELEMENT, Role.ELEMENT, gives=Role.RECEIVER),
    **calls("drop dropRight orElse takeRight", gives=Role.RECEIVER),
    **calls("getOrElse getOrElseUpdate", gives=Role.ELEMENT),
    **calls("Array Future List Option Seq Set Some Try Vector", gives=Role.ARGUMENTS),
}
