package dev.highwater.internal.core;

import dev.highwater.internal.rule.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each shape of rule its own copy of a class, in which the compiler sees that shape as a constant. */
final class Stamper<T> {
    // A copy is a hidden class, defined from the template's own bytes with the shape as its class data. Its loops
    // unroll, the options that are off vanish, and its branches are profiled apart from those of other rules.
    //
    // A template is an ordinary class too, and runs as it is, with the shape in a field, wherever classes cannot be
    // read or defined. It has one constructor, and no lambda or nested class, which would refer to the original.

    /** Copies are kept for good, so a program that makes up rules without end runs the later ones unstamped. */
    private static final int MAX_COPIES = 128;

    private final Class<T> role;
    private final Class<? extends T> template;
    private final Map<Long, Class<?>> copies = new HashMap<>();

    Stamper(Class<T> role, Class<? extends T> template) {
        this.role = role;
        this.template = template;
    }

    /** For a template's static initializer: the shape of this copy, or null in the original. */
    static @Nullable Shape shapeOf(MethodHandles.Lookup self) {
        try {
            return MethodHandles.classData(self, "_", Shape.class);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("a class must pass its own lookup, not " + self, e);
        }
    }

    /** Makes an instance of the shape's copy, or for null of the template itself. */
    T create(@Nullable Shape shape, @Nullable Object... arguments) {
        Class<?> type = shape == null ? template : copyFor(shape);
        try {
            return role.cast(type.getDeclaredConstructors()[0].newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + type.getName(), e);
        }
    }

    private synchronized Class<?> copyFor(Shape shape) {
        if (copies.size() < MAX_COPIES && !copies.containsKey(shape.id())) {
            copies.put(shape.id(), define(shape));
        }
        return copies.getOrDefault(shape.id(), template);
    }

    private Class<?> define(Shape shape) {
        try (InputStream in = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            return in == null
                    ? template
                    : MethodHandles.lookup()
                            .defineHiddenClassWithClassData(in.readAllBytes(), shape, true)
                            .lookupClass();
        } catch (IOException
                | IllegalAccessException
                | LinkageError
                | SecurityException
                | UnsupportedOperationException e) {
            return template;
        }
    }
}
