package dev.logwright.course;

import dev.logwright.testkit.ClassOrigin;
import java.nio.file.Path;
import java.util.List;

/** Makes sure that a student's classes run in place of the reference's. A wrong class path fails without a sound. */
public final class Shadowing {
    private static final String FOLDER = "logwright.mine.folder";
    private static final String CLASSES = "logwright.mine.classes";

    private Shadowing() {}

    /**
     * Checks every class that {@link StudentBuild#jvmOptions} promised to this JVM. Call it first thing in {@code main}.
     *
     * @return the names of the student's classes; none in a JVM that runs the reference alone
     * @throws IllegalStateException if one of them comes from anywhere else
     */
    public static List<String> verify() {
        String promised = System.getProperty(CLASSES, "");
        List<String> classes = promised.isEmpty() ? List.of() : List.of(promised.split(","));
        classes.forEach(name -> ClassOrigin.require(name, Path.of(System.getProperty(FOLDER))));
        return classes;
    }

    /** Returns the JVM options that make {@link #verify} expect these classes to come from this folder. */
    public static List<String> promise(Path folder, List<String> classes) {
        return List.of("-D" + FOLDER + "=" + folder, "-D" + CLASSES + "=" + String.join(",", classes));
    }
}
