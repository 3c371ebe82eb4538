"""Ruby.

Limits: a method whose name is computed, or that `method_missing` answers, is not followed; a
parameter has no type, so a call on one is matched by name; `private :name` is not read; a block is
taken to run on the class around it or on an instance of that. Of the operators, only `[]`, `[]=`
and `<<` count as calls.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.ruby.imports import RubyImports

SEMANTICS = Semantics(
    family="ruby",
    imports=RubyImports,
    global_names=True,
    implicit_self=True,
    separate_calls=True,
    bare_calls=True,
    class_side=True,
    names_suggest_types=True,
    class_side_module="ClassMethods",
    self_names=words("self"),
    self_type_names=words("new"),
    builtins=words(
        "Array Float Integer String abort block_given? catch exit fail fork format freeze lambda "
        "load loop open p print printf private proc protected public puts raise rand require send "
        "sleep sprintf system throw trap warn"
    ),
    universal_members=words(
        "class clone dup eql? equal? freeze frozen? hash inspect instance_of? is_a? kind_of? "
        "method nil? object_id public_send respond_to? send tap then to_s"
    ),
    common_members=words(
        "add all? any? call class clear clone close closed? concat count delete dup each empty? "
        "eql? fetch find first flatten flush freeze get gsub has_key? hash include? index "
        "inspect is_a? join key? keys kill last length map match match? merge merge! message "
        "name new nil? open path pop print push puts read reject replace respond_to? rewind "
        "select send shift size sort split start string strip sub sync synchronize to_a to_h "
        "to_i to_s to_sym unshift update value values wait write"
    ),
)

SPECS = (
    LanguageSpec(
        name="ruby",
        grammar="ruby",
        queries=("ruby/symbols.scm", "ruby/references.scm"),
        semantics=SEMANTICS,
        extensions=(".rb", ".rake", ".gemspec", ".ru"),
        filenames=("Gemfile", "Rakefile", "Guardfile", "Podfile", "Vagrantfile"),
        interpreters=("ruby", "jruby"),
        constructors=("initialize",),
    ),
)
