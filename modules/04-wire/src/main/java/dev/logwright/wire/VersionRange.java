package dev.logwright.wire;

/** Some consecutive versions of an API, both ends included. */
public record VersionRange(int min, int max) {
    public VersionRange {
        if (min < 0 || max < min || max > Short.MAX_VALUE) {
            throw new IllegalArgumentException(min + " to " + max + " is not a range of versions");
        }
    }

    public boolean contains(int version) {
        return min <= version && version <= max;
    }

    @Override
    public String toString() {
        return min == max ? Integer.toString(min) : min + "-" + max;
    }
}
