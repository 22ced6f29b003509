"""The reference as pages. A campaign shows the same ones through a `Shelf` of its own."""
