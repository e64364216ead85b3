//! Measures the memory that a battle's arrays hold.

pub fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
