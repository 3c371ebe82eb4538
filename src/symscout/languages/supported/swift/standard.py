"""What the standard types derive from, and the signatures that collections and optionals share."""

from symscout.languages.semantics import words
from symscout.languages.standard_calls import Role, calls

# Types, and all that they derive from.
_BASES = {
    "Array": "BidirectionalCollection Collection RandomAccessCollection Sequence",
    "Dictionary Set": "Collection Sequence",
    "Collection": "Sequence",
    "UIView UIViewController": "NSObject UIResponder",
    "UICollectionViewController UINavigationController UIPageViewController UISplitViewController "
    "UITabBarController UITableViewController": "NSObject UIResponder UIViewController",
    "UICollectionViewCell UIControl UIImageView UILabel UIScrollView UIStackView UITableViewCell "
    "UIWindow": "NSObject UIResponder UIView",
    "UIButton UISlider UISwitch UITextField": "NSObject UIControl UIResponder UIView",
    "UICollectionView UITableView UITextView": "NSObject UIResponder UIScrollView UIView",
    "NSView NSViewController": "NSObject NSResponder",
    "NSButton NSImageView NSTableView NSTextField": "NSControl NSObject NSResponder NSView",
}
STANDARD_BASES = {name: words(bases) for names, bases in _BASES.items() for name in names.split()}

STANDARD_CALLS = {
    **calls("allSatisfy contains firstIndex forEach lastIndex removeAll", Role.ENTRY),
    **calls("drop filter prefix", Role.ENTRY, gives=Role.RECEIVER),
    **calls("first last", Role.ENTRY, gives=Role.ELEMENT),
    **calls("compactMap map", Role.CONTENT, gives=Role.RESULTS),
    **calls("flatMap", Role.CONTENT, gives=Role.RESULT),
    **calls("compactMapValues mapValues", Role.ELEMENT),
    **calls("sort sorted", Role.ELEMENT, Role.ELEMENT, gives=Role.RECEIVER),
    **calls("max min", Role.ELEMENT, Role.ELEMENT, gives=Role.ELEMENT),
    **calls("reduce", Role.FIRST_ARGUMENT, Role.ENTRY, gives=Role.FIRST_ARGUMENT),
    **calls("dropFirst dropLast reversed shuffled suffix", gives=Role.RECEIVER),
    **calls("popLast randomElement removeFirst removeLast removeValue", gives=Role.ELEMENT),
}
