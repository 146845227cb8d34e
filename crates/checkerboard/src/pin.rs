//! Keeps the library loaded until its host ends.
//!
//! CheckerBoard unloads an engine whenever the user picks another, and does not tell it first. The
//! search's threads would be left asleep in code that is gone, and a library may not wait for
//! threads while it is being unloaded. Loaded again, it finds its hash table and its settings.

use std::ffi::c_void;

#[cfg(windows)]
pub fn stay_loaded() {
    const PIN: u32 = 1;
    const FROM_ADDRESS: u32 = 4;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
    }
    let mut module = std::ptr::null_mut();
    // SAFETY: the address lies in this library, and the handle is written to a live variable.
    unsafe {
        GetModuleHandleExW(PIN | FROM_ADDRESS, stay_loaded as *const c_void, &raw mut module)
    };
}

#[cfg(unix)]
pub fn stay_loaded() {
    // SAFETY: zeros are a valid `Dl_info`. Once `dladdr` has filled it in, it names this library,
    // so no other is loaded.
    unsafe {
        let mut own: libc::Dl_info = std::mem::zeroed();
        if libc::dladdr(stay_loaded as *const c_void, &raw mut own) != 0 {
            libc::dlopen(own.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}
