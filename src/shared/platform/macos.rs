//! Receives the files that the Finder opens with the app. macOS sends them to the application's delegate, and never
//! as arguments.

use std::path::PathBuf;
use std::sync::OnceLock;

use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::sel;
use objc2_foundation::{NSArray, NSURL, NSUserDefaults, ns_string};

/// The signature of the delegate's method `application:openURLs:`.
type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

/// Calls `open` for each such file. Call this after the event loop has been created, and before it runs.
pub fn on_file_from_desktop(open: impl Fn(PathBuf) + Send + Sync + 'static) {
    static OPEN: OnceLock<Box<dyn Fn(PathBuf) + Send + Sync>> = OnceLock::new();
    extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
        if let Some(open) = OPEN.get() {
            urls.to_vec().iter().filter_map(|url| url.to_file_path()).for_each(open);
        }
    }

    OPEN.get_or_init(|| Box::new(open));
    // winit 0.30 has no event for this, and panics if its delegate is replaced. So its delegate gets one more method.
    let Some(delegate) = AnyClass::get(c"WinitApplicationDelegate") else { return };
    // SAFETY: the function has the method's signature, which "v@:@@" spells out, and the setting is a string.
    unsafe {
        objc2::ffi::class_addMethod(
            std::ptr::from_ref(delegate).cast_mut(),
            sel!(application:openURLs:),
            std::mem::transmute::<OpenUrls, Imp>(open_urls),
            c"v@:@@".as_ptr(),
        );
        // Otherwise AppKit would also send the command line's words to that method, as if they were files.
        NSUserDefaults::standardUserDefaults()
            .setObject_forKey(Some(ns_string!("NO")), ns_string!("NSTreatUnknownArgumentsAsOpen"));
    }
}
