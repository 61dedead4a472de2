"""Functions of money: loans, flows of cash and depreciation."""
