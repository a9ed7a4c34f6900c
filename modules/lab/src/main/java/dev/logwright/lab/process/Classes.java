package dev.logwright.lab.process;

import dev.logwright.course.StudentBuild;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whose classes a child JVM runs: this JVM's, and in front of them perhaps a student's.
 *
 * @param first the entries that go first on the class path
 * @param promises the JVM options that tell the child which classes must come from there
 */
public record Classes(List<String> first, List<String> promises) {
    /** The same classes as this JVM. If some are a student's, the child is promised what this JVM was. */
    public static final Classes INHERITED = new Classes(
            List.of(),
            System.getProperties().stringPropertyNames().stream()
                    .filter(name -> name.startsWith("logwright.mine."))
                    .map(name -> "-D" + name + "=" + System.getProperty(name))
                    .toList());

    public Classes {
        first = List.copyOf(first);
        promises = List.copyOf(promises);
    }

    public static Classes of(StudentBuild build) {
        return new Classes(build.classPath().stream().map(Classes::absolute).toList(), build.jvmOptions());
    }

    /** Returns the command that runs a main class. The class path is one flat list, so that the first entry wins. */
    public List<String> command(List<String> jvmOptions, Class<?> mainClass, List<String> arguments) {
        Stream<String> inherited = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty());
        List<String> command = java(
                Stream.concat(jvmOptions.stream(), promises.stream()).toList(),
                Stream.concat(first.stream(), inherited).map(Path::of).toList());
        command.add(mainClass.getName());
        command.addAll(arguments);
        return command;
    }

    /** Returns the start of a command, up to where its main class goes. */
    static List<String> java(List<String> jvmOptions, List<Path> classPath) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Dfile.encoding=UTF-8");
        // The compression libraries have native code, of which newer JVMs warn unless it is expected.
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(jvmOptions);
        command.add("-cp");
        command.add(classPath.stream().map(Classes::absolute).collect(Collectors.joining(File.pathSeparator)));
        return command;
    }

    /** The child has another working directory. */
    private static String absolute(Path entry) {
        return entry.toAbsolutePath().toString();
    }
}
