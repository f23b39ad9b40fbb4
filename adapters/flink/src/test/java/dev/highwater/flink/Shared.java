package dev.highwater.flink;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A handle by which a job's functions reach an object of the test's, although Flink serializes them. */
final class Shared<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<Object> OBJECTS = new CopyOnWriteArrayList<>();

    private final int index;

    Shared(T object) {
        synchronized (OBJECTS) {
            index = OBJECTS.size();
            OBJECTS.add(object);
        }
    }

    @SuppressWarnings("unchecked")
    T get() {
        return (T) OBJECTS.get(index);
    }
}
