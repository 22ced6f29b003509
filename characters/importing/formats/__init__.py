"""The readers for each kind of file or text that can be imported.

Text passes through `lines`, `layouts`, `blocks` and `text`, in that order.
"""
