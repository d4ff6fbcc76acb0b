#include <flipsheet/math/geometry.hpp> // The header has moved there.
