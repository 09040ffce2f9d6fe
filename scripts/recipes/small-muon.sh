# Another name for the recipe `small`.
source "$ROOT/scripts/recipes/small.sh"
