package dev.logwright.lab.demo;

import java.nio.file.Path;
import java.util.List;

/**
 * What a demo has to work with.
 *
 * @param narrator where the story goes
 * @param scratch an empty directory, which is deleted afterwards
 * @param root the checkout's top directory
 * @param file the text file to use as data: {@code --file}, or else the checkout's README
 * @param studentClassPath the entries that hold the student's classes, to go first on the class path of any process
 *     that the demo starts; empty without {@code --mine}
 */
public record DemoContext(Narrator narrator, Path scratch, Path root, Path file, List<Path> studentClassPath) {
    /** Copies the list. */
    public DemoContext {
        studentClassPath = List.copyOf(studentClassPath);
    }
}
