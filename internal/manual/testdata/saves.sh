island
command copra world bake island
