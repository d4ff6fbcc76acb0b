// The functions of `ParticleLoops`. This is included once for each kind of processor, within a namespace, so it has no
// include guard. Each loop reads only copies, and has no branch, so that the compiler makes vector code of it.

inline std::size_t list_living(const Births& given, ParticleArrays out) {
    const Births births = given;
    const auto count = static_cast<std::int32_t>(births.count);
    std::array<std::uint32_t, particles_in_a_block> hashes; // NOLINT: written before it is read.
    std::array<float, particles_in_a_block> ages;           // NOLINT
    std::array<std::uint16_t, particles_in_a_block> steps;  // NOLINT
    std::int32_t dead = 0;
    for (std::int32_t i = 0; i < count; ++i) {
        hashes[i] = scrambled(births.first_number + static_cast<std::uint32_t>(i));
        const float age = ages[i] =
            std::abs(births.oldest - static_cast<float>(i) * births.interval); // It may round below 0.
        const float life = chosen(hashes[i], Choice::life, births.life);
        const auto step = static_cast<std::int32_t>(age / (life > age ? life : age) * BakedEmitter::steps);
        steps[i] = static_cast<std::uint16_t>(step);
        dead |= step;
    }
    if ((dead & BakedEmitter::steps) == 0) {
        std::copy_n(hashes.begin(), count, out.hashes);
        std::copy_n(ages.begin(), count, out.ages);
        std::copy_n(steps.begin(), count, out.steps);
        return births.count;
    }
    std::size_t size = 0;
    FLIPSHEET_UNROLL
    for (std::int32_t i = 0; i < count; ++i) {
        out.hashes[size] = hashes[i];
        out.ages[size] = ages[i];
        out.steps[size] = steps[i];
        size += steps[i] < BakedEmitter::steps ? 1 : 0;
    }
    return size;
}

// A long loop would wait for each result in turn, so each of these is short, and hands its results to the next.

/// One vector for each particle of a block.
struct Vectors {
    std::array<float, particles_in_a_block> x; // NOLINT: written before it is read, as is the next.
    std::array<float, particles_in_a_block> y; // NOLINT
};

/// Takes each x for an angle and each y for a length.
inline void from_polar(Vectors& vectors, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        vectors.x[i] = half_angle(vectors.x[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 way = towards_twice(vectors.x[i]);
        const float length = vectors.y[i];
        vectors.x[i] = way.x * length;
        vectors.y[i] = way.y * length;
    }
}

/// At birth, in the sprite's own pixels.
inline void find_velocities(const ParticleBlock& block, Vectors& out) {
    const RandomRange<float> direction = block.baked->desc.direction;
    const RandomRange<float> speed = block.baked->desc.speed;
    const std::uint32_t* const hashes = block.particles.hashes;
    for (std::size_t i = 0, count = block.count; i < count; ++i) {
        out.x[i] = chosen(hashes[i], Choice::direction, direction);
        out.y[i] = chosen(hashes[i], Choice::speed, speed);
    }
    from_polar(out, block.count);
}

/// Where each particle is born, in shares of the emitter's extent from its offset.
inline void find_starts(const ParticleBlock& block, Vectors& out) {
    const BirthArea area = block.baked->desc.area;
    const std::uint32_t* const hashes = block.particles.hashes;
    const std::size_t count = block.count;
    if (area == BirthArea::circle) {
        for (std::size_t i = 0; i < count; ++i) {
            out.x[i] = chosen(hashes[i], Choice::along, {0, 2 * std::numbers::pi_v<float>});
            out.y[i] = std::sqrt(chosen(hashes[i], Choice::across, {0, 0.25F}));
        }
        return from_polar(out, count);
    }
    const Choice across = area == BirthArea::line ? Choice::along : Choice::across;
    for (std::size_t i = 0; i < count; ++i) {
        out.x[i] = chosen(hashes[i], Choice::along, {-0.5F, 0.5F});
        out.y[i] = chosen(hashes[i], across, {-0.5F, 0.5F});
    }
}

/// Gives the `Birthplace` of a particle of a block, without its age.
template <bool Moves> struct Birthplaces {
    explicit Birthplaces(const ParticleBlock& block) noexcept
        : older(block.older), newer(block.newer), per_age(1 / std::max(older.age - newer.age, 1e-20F)) {}

    Birthplace older;
    Birthplace newer;
    float per_age;

    [[nodiscard]] FLIPSHEET_INLINE Birthplace at(float age) const noexcept {
        const float share = std::min(std::max((older.age - age) * per_age, 0.0F), 1.0F);
        // Number by number, since GCC makes no vector code of a loop that copies a struct whole.
        const auto mix = [share](const Vec2& from, const Vec2& to) {
            return Moves ? Vec2{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share}
                         : Vec2{from.x, from.y};
        };
        const Affine& from = older.placement;
        const Affine& to = newer.placement;
        return {0,
                {{mix(from.matrix.x, to.matrix.x), mix(from.matrix.y, to.matrix.y)}, mix(from.origin, to.origin)},
                mix(older.gravity, newer.gravity)};
    }
};

/// The x of each is its `Flight::coast`, and the y its `Flight::fall`.
inline void find_flights(const ParticleBlock& block, Vectors& out) {
    const float* const ages = block.particles.ages;
    const float drag = block.baked->desc.drag;
    for (std::size_t i = 0, end = drag > 0 ? block.count : 0; i < end; ++i) {
        const Flight flight = Flight::of(ages[i], drag);
        out.x[i] = flight.coast;
        out.y[i] = flight.fall;
    }
    for (std::size_t i = 0, end = drag > 0 ? 0 : block.count; i < end; ++i) {
        const Flight flight = Flight::without_drag(ages[i]);
        out.x[i] = flight.coast;
        out.y[i] = flight.fall;
    }
}

template <bool Moves> void fly(const ParticleBlock& block, Vec2* __restrict out) {
    Vectors starts;     // NOLINT: written before it is read, as are the next two.
    Vectors velocities; // NOLINT
    Vectors flights;    // NOLINT
    find_starts(block, starts);
    find_velocities(block, velocities);
    find_flights(block, flights);
    const Emitter& desc = block.baked->desc;
    const Vec2 offset = desc.offset;
    const Vec2 extent = desc.area != BirthArea::point ? desc.extent : Vec2{};
    const Birthplaces<Moves> birthplaces(block);
    const float* const ages = block.particles.ages;
    for (std::size_t i = 0, count = block.count; i < count; ++i) {
        const Birthplace born = birthplaces.at(ages[i]);
        const Vec2 own{offset.x + extent.x * starts.x[i] + velocities.x[i] * flights.x[i],
                       offset.y + extent.y * starts.y[i] + velocities.y[i] * flights.x[i]};
        const Vec2 position = born.placement.apply(own) + born.gravity * flights.y[i];
        out[i].x = position.x;
        out[i].y = position.y;
    }
}

inline void particle_positions(const ParticleBlock& block, Vec2* out) {
    (block.older.placement != block.newer.placement ? fly<true> : fly<false>)(block, out);
}

/// Turns the axis of each particle further, by the direction in which it moves.
inline void face_motion(const ParticleBlock& block, Vectors& axes) {
    Vectors velocities; // NOLINT: written before it is read, as is the next.
    Vectors flights;    // NOLINT
    find_velocities(block, velocities);
    find_flights(block, flights);
    const Birthplaces<true> birthplaces(block);
    const float* const ages = block.particles.ages;
    const float drag = block.baked->desc.drag;
    for (std::size_t i = 0, count = block.count; i < count; ++i) {
        const Birthplace born = birthplaces.at(ages[i]);
        const Mat2& base = born.placement.matrix;
        const float coast = flights.x[i];
        const Vec2 pull =
            Vec2{cross(born.gravity, base.y), cross(base.x, born.gravity)} * (coast / cross(base.x, base.y));
        const Vec2 motion = Vec2{velocities.x[i], velocities.y[i]} * std::max(1 - drag * coast, 1e-6F) + pull;
        const Vec2 axis = turning_to(direction_of(motion)) * Vec2{axes.x[i], axes.y[i]};
        axes.x[i] = axis.x;
        axes.y[i] = axis.y;
    }
}

/// The x axis of each particle's picture, in its sprite's own pixels.
inline void find_axes(const ParticleBlock& block, Vectors& out) {
    const Emitter& desc = block.baked->desc;
    const RandomRange<float> size = desc.size;
    const RandomRange<float> angle = desc.angle;
    const RandomRange<float> spin = desc.spin;
    const ParticleArrays particles = block.particles;
    const std::size_t count = block.count;
    const float* const growths = block.baked->sizes.data();
    FLIPSHEET_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
        out.y[i] = growths[particles.steps[i]];
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t hash = particles.hashes[i];
        out.x[i] = chosen(hash, Choice::angle, angle) + chosen(hash, Choice::spin, spin) * particles.ages[i];
        out.y[i] *= chosen(hash, Choice::size, size);
    }
    from_polar(out, count);
    if (desc.faces_motion) {
        face_motion(block, out);
    }
}

template <bool Turns> void turn(const ParticleBlock& block, float down, Mat2* __restrict out) {
    Vectors axes; // NOLINT: written before it is read.
    find_axes(block, axes);
    const Birthplaces<Turns> birthplaces(block);
    const float* const ages = block.particles.ages;
    for (std::size_t i = 0, count = block.count; i < count; ++i) {
        const Mat2 matrix = birthplaces.at(ages[i]).placement.matrix * turning_to({axes.x[i], axes.y[i]});
        out[i].x.x = matrix.x.x;
        out[i].x.y = matrix.x.y;
        out[i].y.x = matrix.y.x * down;
        out[i].y.y = matrix.y.y * down;
    }
}

inline void particle_matrices(const ParticleBlock& block, float down, Mat2* out) {
    (block.older.placement.matrix != block.newer.placement.matrix ? turn<true> : turn<false>)(block, down, out);
}

inline void particle_frames(const ParticleBlock& block, std::uint32_t* __restrict out) {
    const Emitter& desc = block.baked->desc;
    const ParticleArrays particles = block.particles;
    const std::size_t count = block.count;
    const auto per_second = static_cast<float>(BakedEmitter::steps / seconds_of(desc.life.high));
    if (desc.fits_clip) {
        std::copy_n(particles.steps, count, out);
    }
    for (std::size_t i = 0, end = desc.fits_clip ? 0 : count; i < end; ++i) {
        out[i] =
            std::min(static_cast<std::int32_t>(particles.ages[i] * per_second), std::int32_t{BakedEmitter::steps - 1});
    }
    FLIPSHEET_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = block.baked->frames[out[i]];
    }
}
