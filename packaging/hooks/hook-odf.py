"""odfpy goes along as source files, which a user can read and replace, as its LGPL asks."""

module_collection_mode = "py"
