"""An operator's uses do not spell its name, so a rename could not keep them working."""

import pytest

from symscout.core.errors import SymscoutError
from symscout.operations.edit.rename import BatchRename


@pytest.mark.parametrize("symbol", ["Amount.plus", "Money.plus"])
def test_an_operator_and_its_overrides_keep_their_name(project, symbol):
    project.write("""
        #- Money.kt
        interface Amount {
            operator fun plus(cents: Int): Amount
        }
        class Money : Amount {
            override fun plus(cents: Int): Amount = this
        }
    """)
    with pytest.raises(SymscoutError, match="gives the name 'plus' its meaning"):
        project.run(BatchRename(symbol=symbol, new_name="add"))
