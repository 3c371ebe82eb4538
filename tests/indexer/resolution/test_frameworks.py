"""Framework edges as a user meets them: by name, after an edit, and in a rename."""

from symscout import FindReferences

NUXT = """
    #- nuxt.config.ts
    export default {}
    #- components/shop/price-tag.vue
    <template><b /></template>
    #- components/price-tag.test.ts
    describe("PriceTag", () => {})
    #- pages/index.vue
    <template><shop-price-tag /><NewsBox /></template>
    <script setup>useUser()</script>
    #- composables/useUser.ts
    export const other = 1
"""


def users(project, symbol):
    return [each.path for each in project.run(FindReferences(symbol=symbol)).references]


def test_a_component_is_found_by_its_files_name(project):
    project.write(NUXT)
    for name in ("PriceTag", "price-tag", "ShopPriceTag"):
        assert users(project, name) == ["pages/index.vue"]


def test_auto_imports_follow_new_files_and_new_default_exports(project):
    project.write(NUXT)
    assert users(project, "other") == []
    project.write({"composables/useUser.ts": "export default function () {}\n"})
    assert users(project, "useUser") == ["pages/index.vue"]
    project.write({"components/news/Box.vue": "<template><p /></template>\n"})
    assert users(project, "NewsBox") == ["pages/index.vue"]
