# The transport files have no timetables. These are weekday peak services as we know them, not a published timetable.

# Trains an hour at a typical station, by TfL's id for the line, with the name that answers show.
lines:
  bakerloo: [Bakerloo line, 15]
  central: [Central line, 15]
  circle: [Circle line, 10]
  district: [District line, 10]
  dlr: [DLR, 10]
  elizabeth: [Elizabeth line, 9]
  hammersmith-city: [Hammersmith & City line, 10]
  jubilee: [Jubilee line, 20]
  liberty: [Overground, 2]
  lioness: [Overground, 4]
  metropolitan: [Metropolitan line, 8]
  mildmay: [Overground, 6]
  northern: [Northern line, 15]
  piccadilly: [Piccadilly line, 12]
  suffragette: [Overground, 4]
  victoria: [Victoria line, 30]
  waterloo-city: [Waterloo & City line, 15]
  weaver: [Overground, 5]
  windrush: [Overground, 7]
  tram: [Tram, 8]

# Minutes to add at each stop, on the lines whose run times already cover part of it.
dwell: {bakerloo: 0.25, northern: 0.25}

# Each operator's services: trains an hour, then the stations called at, by CRS code.
rail:
  Southeastern:
    - 4 CST LBG DEP GNW MZH WCB CTN WWD WWA PLU ABW BVD ERH SGR
    - 2 CST LBG NWX SAJ LEW BKH CTN WWD WWA
    - 4 CST LBG NWX SAJ LEW BKH KDB ELW FCN WLI BXH BNH
    - 4 CHX WAE LBG LEW BKH KDB ELW FCN WLI BXH BNH
    - 2 VIC DMK PMR NHD LEW BKH KDB ELW FCN WLI BXH BNH
    - 5 CHX WAE LBG HGR LEE MTG NEH SID AYP BXY CRY
    - 2 CST LBG NWX SAJ LEW HGR LEE MTG NEH SID AYP BXY CRY
    - 4 CHX WAE LBG HGR GRP ESD CIT PET ORP CLD KCK
    - 3 CST LBG NWX SAJ LEW HGR GRP ESD CIT PET ORP
    - 4 CHX WAE LBG ORP CLD
    - 3 GRP SUP BMN
    - 4 CHX WAE LBG LAD CFB LSY NBC CLK ELE EDN WWI HYS
    - 2 LEW LAD CFB LSY NBC CLK ELE EDN WWI HYS
    - 4 VIC BRX HNH WDU SYH PNE KTH BKJ SRT BMS BKL PET ORP
    - 5 VIC BMS SMY
  Thameslink:
    - 4 STP ZFD CTK BFR EPH DMK PMR NHD CFT CTF BGM BEC RVB SRT BMS BKL SMY
    - 5 MIL HEN BCZ CRI WHP KTN STP ZFD CTK BFR EPH LGJ HNH TUH STE
    - 2 STP ZFD CTK BFR EPH LGJ HNH TUH STE TOO HYR WIM WBO SMO MDS SIH SUC WSU SUO
    - 2 STP ZFD CTK BFR EPH LGJ HNH TUH STE MTC MIJ HCB CSH SUO
    - 10 STP ZFD CTK BFR LBG ECR
    - 6 FPK STP ZFD CTK BFR LBG
    - 4 STP ZFD CTK BFR LBG NWD ECR PUR CDS
  Southern:
    - 10 VIC CLJ ECR
    - 2 VIC CLJ ECR PUR CDS
    - 2 VIC CLJ ECR SNR RDD
    - 4 VIC BAK CLJ WSW BAL SRC NRB TTH SRS WCY WDO WLT CSB SUO BLM
    - 4 VIC BAK CLJ WSW BAL SRH WNW GIP CYP NWD WCY
    - 4 VIC CLJ BAL MTC MIJ HCB CSH SUO CHE
    - 5 LBG SBM QRP PMR EDW NDL TUH
    - 2 LBG SBM QRP PMR EDW NDL TUH STE SRC NRB TTH SRS ECR
    - 2 LBG SBM QRP PMR EDW NDL TUH WNW GIP CYP BIK BKJ
    - 4 LBG NXG BCY HPA FOH SYD CYP GIP WNW SRH BAL
    - 2 LBG NWD WCY WDO WLT CSB SUO CHE
    - 3 LBG ECR SCY PUO PUR KLY
    - 2 LBG ECR SCY PUO PUR RHM CDN
  South Western Railway:
    - 12 WAT VXH CLJ EAD WIM RAY
    - 4 WAT VXH CLJ EAD WIM RAY NEM NBT KNG HMW TED FLW HMP
    - 2 WAT VXH CLJ EAD WIM RAY NEM BRS SUR
    - 4 WAT VXH CLJ EAD WIM RAY MOT WCP
    - 2 WAT VXH CLJ EAD WIM RAY MOT MAL TOL CSN CSS
    - 6 WAT SUR
    - 8 WAT VXH QRB CLJ WNT PUT BNS
    - 4 WAT VXH QRB CLJ WNT PUT BNS MTL NSH RMD SMG TWI STW TED HMW KNG
    - 4 WAT VXH CLJ PUT RMD TWI WTN FEL
    - 3 WAT VXH QRB CLJ WNT PUT BNS BNI CHK KWB BFD SYL ISL HOU FEL
  Great Northern:
    - 5 MOG OLD EXR HHY DYP FPK HGY HRN AAP BOP PAL WIH GPK ENC GDH CWH
    - 4 MOG OLD EXR HHY DYP FPK HGY HRN AAP NSG OKL NBA HDW
  Greater Anglia:
    - 6 LST TOM
    - 3 LST HAC TOM PON BMD ENL
    - 4 SRA LEB TOM NUM MRW
    - 3 LST SRA RMF
  c2c:
    - 8 FST LHS WEH BKG UPM
    - 3 FST LHS WEH BKG DDK RNM
  Chiltern Railways:
    - 2 MYB WCX SUD SDH NLT SRU WRU
    - 2 MYB HOH
  London Northwestern Railway:
    - 4 EUS HRW
  Great Western Railway:
    - 2 WEA DRG CBP SGN GFD
