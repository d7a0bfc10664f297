"""The page on which a warband is built from its list, or an approved one is changed."""
