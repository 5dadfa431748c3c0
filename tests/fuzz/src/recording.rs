//! Whatever is read as a recording can be drawn on the LCD, and reads back when written.
#![no_main]

use robot::lcd::Lcd;
use robot::recording::{self, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(records) = recording::read(bytes) else { return };
    let (mut lcd, mut text) = (Lcd::default(), Vec::new());
    let mut writer = Writer::new(&mut text).unwrap();
    for record in &records {
        writer.write(record).unwrap();
        if lcd.update(&record.event) {
            lcd.frame();
        }
    }
    assert_eq!(recording::read(&text[..]).unwrap(), records);
});
