package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes one message, an API's request or its response, with a plan for each version. */
final class Codec<T extends Record> {
    private final String apiName;
    private final String direction;
    private final Class<T> type;
    private final VersionRange versions;
    private final int firstFlexible;
    private final List<StructLayout> plans = new ArrayList<>();

    Codec(String apiName, String direction, Class<T> type, VersionRange versions, int firstFlexible) {
        this.apiName = apiName;
        this.direction = direction;
        this.type = type;
        this.versions = versions;
        this.firstFlexible = firstFlexible;
        for (int version = versions.min(); version <= versions.max(); version++) {
            plans.add(new Planner(version, isFlexible(version)).plan(type));
        }
    }

    VersionRange versions() {
        return versions;
    }

    boolean isFlexible(int version) {
        return version >= firstFlexible;
    }

    StructLayout plan(int version) {
        if (!versions.contains(version)) {
            throw new ProtocolException("the version is not implemented, only " + versions);
        }
        return plans.get(version - versions.min());
    }

    /**
     * Bytes that are left over after the last field are ignored, because Kafka ignores them and clients know it.
     *
     * @param headerHasTags whether the header's tagged fields, at which its reader stopped, still lie before the body
     */
    T read(MessageReader in, int version, boolean headerHasTags) {
        try {
            StructLayout plan = plan(version);
            if (headerHasTags) {
                in.skipTaggedFields();
            }
            return type.cast(plan.read(in));
        } catch (ProtocolException e) {
            throw e.within(describe(version));
        }
    }

    List<Chunk> write(MessageWriter out, int version, T message) {
        try {
            plan(version).write(out, message);
            return out.finish();
        } catch (IllegalArgumentException | ProtocolException e) {
            throw new IllegalArgumentException("cannot write " + describe(version) + ": " + e.getMessage(), e);
        }
    }

    private String describe(int version) {
        return apiName + " v" + version + " " + direction;
    }
}
