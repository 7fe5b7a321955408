"""The syntax of Prolog terms: a Lark grammar and its operator table."""
