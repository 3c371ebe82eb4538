"""The graph follows a change to the namespace that a macro opens."""

from tests.indexer.resolution.test_freshness import callers


def test_a_namespace_is_joined_when_a_macro_starts_to_open_it(project):
    project.write("""
        #- config.h
        #define BEGIN_NAMESPACE
        #- clamp.hpp
        BEGIN_NAMESPACE
        namespace detail {
        inline void clamp() {}
        }
        #- use.cc
        namespace geo { namespace detail {
        void use() { clamp(); }
        } }
    """)
    assert callers(project, "clamp") == []
    project.write({"config.h": "#define BEGIN_NAMESPACE namespace geo {\n"})
    assert callers(project, "clamp") == [("use.cc", 2)]
