#include <flipsheet/atlas/transform.hpp> // It includes math/camera.hpp, to which the header has moved.
