"""Logtalk's mRMR feature selector as a declarative rules engine."""
