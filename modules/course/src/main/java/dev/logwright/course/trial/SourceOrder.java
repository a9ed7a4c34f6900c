package dev.logwright.course.trial;

import dev.logwright.course.catalog.TextFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/** Orders tests as their author did, simplest first. Reflection forgets that order, so this reads the source. */
final class SourceOrder implements MethodOrderer {
    // JUnit makes the instances, so there is no handing this to one.
    private static String source = "";

    static void follow(Path testFile) {
        source = TextFiles.readOrEmpty(testFile);
    }

    /** Returns a number to sort by. Inherited tests come last. */
    static int positionOf(String methodName) {
        Matcher declaration = Pattern.compile("\\w\\s+" + Pattern.quote(methodName) + "\\s*\\(")
                .matcher(source);
        return declaration.find() ? declaration.start() : Integer.MAX_VALUE;
    }

    @Override
    public void orderMethods(MethodOrdererContext context) {
        context.getMethodDescriptors()
                .sort(Comparator.comparingInt(
                        test -> positionOf(test.getMethod().getName())));
    }
}
