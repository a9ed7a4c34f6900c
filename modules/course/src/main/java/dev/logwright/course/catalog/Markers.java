package dev.logwright.course.catalog;

/** The comments, each alone on its line, that enclose what the student writes in a reference class. */
public final class Markers {
    public static final String BEGIN = "// exercise-begin";
    public static final String END = "// exercise-end";

    private Markers() {}

    public static boolean isMarker(String line) {
        return line.strip().equals(BEGIN) || line.strip().equals(END);
    }
}
