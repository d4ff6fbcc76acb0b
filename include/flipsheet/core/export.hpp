#pragma once

// Marks what the two libraries export when they are shared. The build defines the switches.
#if defined(_WIN32)
#define FLIPSHEET_EXPORT __declspec(dllexport)
#define FLIPSHEET_IMPORTED __declspec(dllimport)
#else
#define FLIPSHEET_EXPORT __attribute__((visibility("default")))
#define FLIPSHEET_IMPORTED FLIPSHEET_EXPORT
#endif

#if !defined(FLIPSHEET_SHARED)
#define FLIPSHEET_ANIM_API
#define FLIPSHEET_API
#elif defined(FLIPSHEET_BUILDING_ANIM)
#define FLIPSHEET_ANIM_API FLIPSHEET_EXPORT
#define FLIPSHEET_API FLIPSHEET_IMPORTED
#elif defined(FLIPSHEET_BUILDING)
#define FLIPSHEET_ANIM_API FLIPSHEET_IMPORTED
#define FLIPSHEET_API FLIPSHEET_EXPORT
#else
#define FLIPSHEET_ANIM_API FLIPSHEET_IMPORTED
#define FLIPSHEET_API FLIPSHEET_IMPORTED
#endif
