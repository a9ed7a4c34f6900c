package dev.logwright.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;

/** Tells where this JVM finds a class, which is the only sure way to know whose version of it runs. */
public final class ClassOrigin {
    private ClassOrigin() {}

    /** Returns the folder or jar that the class comes from, without running any of its code. */
    public static Path of(String className) {
        try {
            Class<?> type = Class.forName(className, false, ClassOrigin.class.getClassLoader());
            CodeSource source = type.getProtectionDomain().getCodeSource();
            if (source == null) {
                throw new IllegalStateException(className + " is part of the JDK");
            }
            return Path.of(source.getLocation().toURI()).toRealPath();
        } catch (ClassNotFoundException | URISyntaxException | IOException e) {
            throw new IllegalStateException("cannot tell where " + className + " comes from: " + e, e);
        }
    }

    /** Throws {@link IllegalStateException} unless the class comes from the folder, or from somewhere inside it. */
    public static void require(String className, Path folder) {
        Path origin = of(className);
        try {
            if (!Files.exists(folder) || !origin.startsWith(folder.toRealPath())) {
                throw new IllegalStateException(
                        className + " should be your version, from " + folder + ", but was loaded from " + origin);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
