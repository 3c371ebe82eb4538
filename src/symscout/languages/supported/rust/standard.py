"""The signatures of iterators, options and results."""

from symscout.languages.standard_calls import Role, calls

STANDARD_CALLS = {
    **calls(
        "all any flat_map for_each max_by_key min_by_key position retain sort_by_key", Role.ELEMENT
    ),
    **calls("filter inspect skip_while take_while", Role.CONTENT, gives=Role.RECEIVER),
    **calls("filter_map", Role.ELEMENT, gives=Role.RESULTS),
    **calls("find", Role.ELEMENT, gives=Role.ELEMENT),
    **calls("fold", Role.FIRST_ARGUMENT, Role.ELEMENT),
    **calls("sort_by", Role.ELEMENT, Role.ELEMENT),
    # It is an iterator's and an option's, which give different things.
    **calls("map", Role.CONTENT),
    **calls("and_then", Role.RECEIVER, gives=Role.RESULT),
    **calls("is_ok_and is_some_and map_or", Role.RECEIVER),
}
